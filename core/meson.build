# A folder may use only those above it.
subdir('ir')
subdir('journal')
subdir('arc')
subdir('llvm')
subdir('input')
subdir('check')
subdir('explain')
subdir('graph')
