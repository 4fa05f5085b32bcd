settings_schema = files('org.arcscope.Arcscope.gschema.xml')
