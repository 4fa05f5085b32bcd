// GCC's runtime header, made fit for ARC. Its inline object_getClass() reads a field of `id`, which ARC forbids, so
// that definition gets another name and type, and the function is declared as other runtimes have it.
#pragma once

#define object_getClass(parameter) gcc_object_getClass(struct objc_object *object)
#include_next <objc/runtime.h>
#undef object_getClass

#ifdef __cplusplus
extern "C"
#endif
    Class object_getClass(id object);
