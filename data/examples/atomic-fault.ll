; LLVM 22 sinks the retain below the atomic exchange. Another thread can then take the item from the mailbox
; and release it before it has been retained. `arcscope check` reports this.
define void @publish(ptr %item, ptr %mailbox) {
entry:
  %0 = call ptr @llvm.objc.retain(ptr %item)
  %previous = atomicrmw xchg ptr %mailbox, ptr %item seq_cst
  call void @wake_reader()
  call void @log_item(ptr %item)
  call void @llvm.objc.release(ptr %item), !clang.imprecise_release !0
  ret void
}

declare void @wake_reader()
declare void @log_item(ptr)
declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)

!0 = !{}
