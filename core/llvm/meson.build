# Meson's own lookup does not know LLVM 22. Static linking starts faster and spares users libLLVM.
llvm_config = find_program(get_option('llvm_config'))
llvm_components = ['analysis', 'bitreader', 'bitwriter', 'irreader', 'passes']
# The targets give passes their cost models, and a module its default data layout.
llvm_components += ['aarch64codegen', 'armcodegen', 'x86codegen']
llvm_query = {}
foreach name, arguments : {
  'version': ['--version'],
  'bin': ['--bindir'],
  'include': ['--includedir'],
  'flags': ['--ldflags'],
  'libs': ['--link-static', '--libs'] + llvm_components,
}
  llvm_query += {name: run_command(llvm_config, arguments, check: true).stdout().strip()}
endforeach

# Apple's linker is quick as it is, and has its own word for dropping unused code.
if host_machine.system() == 'darwin'
  linker_flags = ['-Wl,-dead_strip']
else
  lld = ['-B' + llvm_query['bin'], '-fuse-ld=lld']
  linker_flags = ['-Wl,--gc-sections'] + (cc.has_multi_link_arguments(lld) ? lld : [])
endif
llvm_c = declare_dependency(
  compile_args: ['-isystem', llvm_query['include']],
  link_args: [
    linker_flags,
    llvm_query['flags'].split(),
    llvm_query['libs'].split(),
  ],
  dependencies: [dependency('zlib'), dependency('libzstd'), dependency('threads')],
)

# The only C++, which clang also loads. Like LLVM itself, it is never sanitized.
unsanitized = {'override_options': ['b_sanitize=none', 'b_lundef=false']}
snapshots = static_library(
  'snapshots',
  'dumps.cpp',
  'globals.cpp',
  'profile.cpp',
  'recorder.cpp',
  'snapshots.cpp',
  cpp_args: ['-isystem', llvm_query['include'], '-fno-exceptions', '-fno-rtti'],
  gnu_symbol_visibility: 'inlineshidden',
  include_directories: include_directories('../..'),
  kwargs: unsanitized,
)

core_llvm = declare_dependency(
  link_with: static_library(
    'llvm',
    'module.c',
    'reader-attributes.c',
    'reader-call.c',
    'reader-constants.c',
    'reader-function.c',
    'reader-instruction.c',
    'reader-metadata.c',
    'reader-sizes.c',
    'reader-target.c',
    'reader-text.c',
    'reader-variables.c',
    'reader.c',
    'target.c',
    'verify.c',
    'writer-calls.c',
    'writer-indirect.c',
    'writer.c',
    link_with: snapshots,
    dependencies: [core_journal, llvm_c],
  ),
  dependencies: [core_journal, llvm_c],
)
