subdir('figure')
subdir('deck')
subdir('html')
