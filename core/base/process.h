// Finding and starting arcscope's other programs.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

// The path of a program that is installed beside the running one. ARCSCOPE_PROGRAMS names another folder.
char *base_sibling_program(const char *name);

// For a process that has just been forked by the one whose id is GPOINTER_TO_INT(parent): ends it with its parent.
void base_follow_parent(gpointer parent);

// Starts a child that cannot outlive this process. Linux kills it as soon as the calling thread ends.
GSubprocess *base_spawn(const char *const *arguments, const char *folder, GSubprocessFlags flags, GError **error);
// For a program that calls base_follow_parent() itself. Quicker, since this process's memory is not forked.
GSubprocess *base_spawn_follower(const char *const *arguments, GSubprocessFlags flags, GError **error);

// Gives the child `input`, which may be NULL, and waits for its end. Cancelling kills it.
bool base_communicate(GSubprocess *child, GBytes *input, GCancellable *cancellable, GBytes **output, GBytes **messages,
                      GError **error);
