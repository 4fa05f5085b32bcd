<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.arcscope.Arcscope</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>arcscope</name>
  <summary>See why LLVM removes, moves or keeps each retain and release</summary>
  <description>
    <p>
      Open Objective-C or LLVM IR, click a retain or a release, and read what LLVM 22's ARC optimizer does with it and
      why. The evidence is numbered on the function's control-flow graph.
    </p>
    <ul>
      <li>Step through both dataflow walks, one instruction at a time</li>
      <li>Find out what would remove a pair, and try it</li>
      <li>Present a pair's story, or export it as SVG, PDF or PNG</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.arcscope.Arcscope.desktop</launchable>
  <provides>
    <binary>arcscope</binary>
    <mediatype>text/x-llvm</mediatype>
    <mediatype>application/x-llvm-bitcode</mediatype>
    <mediatype>application/x-arcscope-deck+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
