<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/arcscope/Arcscope">
    <file>canvas.css</file>
    <file>canvas/canvas.ui</file>
    <file>canvas/machine-pane.ui</file>
    <file>canvas/timeline-bar.ui</file>
    <file>dialogs/export-dialog.ui</file>
    <file>dialogs/options-dialog.ui</file>
    <file>dialogs/shortcuts.ui</file>
    <file>panes/call-list.ui</file>
    <file>panes/editor.ui</file>
    <file>panes/function-list.ui</file>
    <file>panes/inspector.ui</file>
    <file>panes/source-pane.ui</file>
    <file>project/project-page.ui</file>
    <file>slides/deck-editor.ui</file>
    <file>slides/presenter.ui</file>
    <file>slides/speaker-view.ui</file>
    <file>style.css</file>
    <file>widgets/side-by-side.ui</file>
    <file>window/activity.ui</file>
    <file>window/assumption-bar.ui</file>
    <file>window/cross-check.ui</file>
    <file>window/welcome.ui</file>
    <file>window/window.ui</file>
    <file alias="icons/scalable/apps/org.arcscope.Arcscope.svg">../data/org.arcscope.Arcscope.svg</file>
  </gresource>
</gresources>
