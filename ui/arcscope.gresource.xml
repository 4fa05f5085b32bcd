<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/arcscope/Arcscope">
    <file>activity.ui</file>
    <file>assumption-bar.ui</file>
    <file>call-list.ui</file>
    <file>canvas.css</file>
    <file>canvas.ui</file>
    <file>columns.ui</file>
    <file>cross-check.ui</file>
    <file>editor.ui</file>
    <file>export-dialog.ui</file>
    <file>function-list.ui</file>
    <file>inspector.ui</file>
    <file>options-dialog.ui</file>
    <file>presenter.ui</file>
    <file>shortcuts.ui</file>
    <file>slide-row.ui</file>
    <file>slides.ui</file>
    <file>source-pane.ui</file>
    <file>style-dark.css</file>
    <file>style-hc.css</file>
    <file>style.css</file>
    <file>timeline-bar.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <file alias="icons/scalable/apps/org.arcscope.Arcscope.svg">../data/org.arcscope.Arcscope.svg</file>
  </gresource>
</gresources>
