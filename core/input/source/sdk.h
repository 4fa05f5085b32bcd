// Apple's SDK, which only Apple's own clang finds without being told.
#pragma once

// The path that xcrun gives for the platform of a clang command line. NULL when the command or SDKROOT already names an
// SDK, when there is no xcrun, and when that platform's SDK is not installed.
char *input_sdk_find(const char *const *command);
