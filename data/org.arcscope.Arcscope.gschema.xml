<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.arcscope.Arcscope" path="/org/arcscope/Arcscope/">
    <key name="window-size" type="(ii)">
      <default>(1500, 900)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="sidebar" type="b">
      <default>true</default>
      <summary>Whether the functions and calls are listed</summary>
    </key>
    <key name="sidebar-width" type="i">
      <default>240</default>
      <summary>Width of the lists of functions and calls</summary>
    </key>
    <key name="inspector-width" type="i">
      <default>360</default>
      <summary>Width of the inspector</summary>
    </key>
    <key name="pane" type="s">
      <choices>
        <choice value="none"/>
        <choice value="diff"/>
        <choice value="source"/>
        <choice value="preparation"/>
        <choice value="edit"/>
      </choices>
      <default>'diff'</default>
      <summary>The pane below the graph</summary>
    </key>
    <key name="pane-height" type="i">
      <default>200</default>
      <summary>Height of the pane below the graph</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light, dark, or as the system has it</summary>
    </key>
    <key name="clang" type="s">
      <default>''</default>
      <summary>The compiler for Objective-C; empty for clang-22, or else clang</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Paths of the files last opened, newest first</summary>
    </key>
  </schema>
</schemalist>
