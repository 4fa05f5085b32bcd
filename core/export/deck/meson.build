core_deck = declare_dependency(
  link_with: static_library('deck', 'deck.c', 'read.c', dependencies: core_figure),
  dependencies: core_figure,
)
