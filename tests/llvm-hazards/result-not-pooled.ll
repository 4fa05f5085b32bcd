; objc-arc deletes the retain and the autorelease of a result without looking at what follows the autorelease.
define ptr @fetch() {
entry:
  %item = call ptr @cached_item()
  call ptr @llvm.objc.retain(ptr %item)
  call ptr @llvm.objc.autorelease(ptr %item)
  call void @clear_cache()
  ret ptr %item
}

declare ptr @cached_item()
declare void @clear_cache()
