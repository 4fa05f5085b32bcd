; The function takes ownership of a result only to hand it straight back. The caller can take it from name_of() itself.
define ptr @title(ptr %page) {
entry:
  %name = tail call ptr @name_of(ptr %page)
  %0 = call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %name)
  %1 = call ptr @llvm.objc.autoreleaseReturnValue(ptr %name)
  ret ptr %name
}

declare ptr @name_of(ptr)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare ptr @llvm.objc.autoreleaseReturnValue(ptr)
