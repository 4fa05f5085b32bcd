target triple = "arm64-apple-macosx14.0.0"
define ptr @f() {
  %v = call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  ret ptr %v
}
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare ptr @make()
