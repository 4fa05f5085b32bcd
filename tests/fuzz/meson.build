json_leaks = declare_dependency(sources: 'json-leaks.c', link_args: '-Wl,--wrap=json_parser_load_from_data')

# Each entry is a libFuzzer target, fuzz-NAME.c, that `./dev fuzz NAME` runs. Other builds only compile it.
fuzz_targets = {
  'baseline': [core_project, json_leaks],
  'deck': [core_deck, json_leaks, declare_dependency(link_args: '-Wl,--wrap=input_document_load')],
  'log': [core_input],
  'paste': [core_input],
  'pretty-print': [core_explain, core_llvm],
  'response-file': [core_input],
  'upgrade': [core_input],
}
foreach name, dependencies : fuzz_targets
  source = 'fuzz-' + name + '.c'
  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable('fuzz-' + name, source, dependencies: dependencies, link_args: '-fsanitize=fuzzer')
  else
    static_library('fuzz-' + name, source, dependencies: dependencies)
  endif
endforeach
