// Surveys many files in child processes, one for each core. A worker takes file after file, and holds one's IR at a
// time.
#pragma once

#include "core/project/file.h"
#include "core/project/sources.h"

#include <gio/gio.h>

// Called from several threads, but never twice at once. `index` is among the `files`, and `attachment` is whatever the
// worker's options make it send with the survey.
typedef void (*ProjectReceiver)(guint index, ProjectFile *file, GVariant *attachment, gpointer data);

typedef struct {
    const GPtrArray *files;       // ProjectSource
    const InputRequest *request;  // for each of them, but for its path and database
    const char *const *arguments; // more options of `arcscope survey`; ends in NULL, or is NULL
    ProjectReceiver receiver;
    gpointer data;
} ProjectJob;

// Blocks until every file is done, or it is cancelled. A file that fails is received like any other.
void project_run(const ProjectJob *job, GCancellable *cancellable);

// Both ends of a worker's pipes: a message is its size and then a GVariant.
#define PROJECT_TASK_TYPE "(ayay)" // a path, and a database or nothing
#define PROJECT_ANSWER_TYPE "(" PROJECT_FILE_TYPE "v)"
// Sinks `message`.
bool project_send(GOutputStream *pipe, GVariant *message);
// NULL at the pipe's end.
GVariant *project_receive(GInputStream *pipe, const char *type, GCancellable *cancellable);
