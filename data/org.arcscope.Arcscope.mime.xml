<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-llvm">
    <comment>LLVM IR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ll"/>
    <magic><match type="string" offset="0" value="; ModuleID = "/></magic>
  </mime-type>
  <mime-type type="application/x-llvm-bitcode">
    <comment>LLVM bitcode</comment>
    <glob pattern="*.bc"/>
    <magic>
      <match type="big32" offset="0" value="0x4243C0DE"/>
      <match type="little32" offset="0" value="0x0B17C0DE"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-arcscope-deck+json">
    <comment>arcscope slides</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.arcscope.Arcscope"/>
    <glob pattern="*.arcscope"/>
  </mime-type>
</mime-info>
