bench_adwaita = dependency('libadwaita-1', include_type: 'system')

executable('empty-window', 'empty-window.c', dependencies: bench_adwaita)
executable('frames', 'frames.c', dependencies: ui)
# It links nothing, so that the programs that have no GTK do not load it.
shared_module('first-frame', 'first-frame.c', dependencies: bench_adwaita.partial_dependency(compile_args: true, includes: true))
