subdir('figure')
subdir('deck')
subdir('html')
subdir('json')
