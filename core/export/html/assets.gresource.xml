<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/html">
    <file>assets/common.js</file>
    <file>assets/figure.js</file>
    <file>assets/index.js</file>
    <file>assets/listing.js</file>
    <file>assets/panel.js</file>
    <file>assets/start.js</file>
    <file>assets/style.css</file>
    <file>assets/talk.js</file>
    <file>assets/viewer.js</file>
  </gresource>
</gresources>
