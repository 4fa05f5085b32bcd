subdir('figure')
subdir('deck')
subdir('json')
subdir('html')
