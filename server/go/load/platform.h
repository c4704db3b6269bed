// The operating systems and architectures that Go knows.
#pragma once

#include "base/text.h"

// Of the machine that we run on, as GOOS and GOARCH.
const char *platform_host_os(void);
const char *platform_host_arch(void);

// Whether it has a meaning at the end of a file's name, even if Go has no port for it.
bool platform_is_os(Text word);
bool platform_is_arch(Text word);
bool platform_is_unix(const char *os);

// The system whose files this one builds too, as android does linux's; or NULL.
const char *platform_parent_os(const char *os);
// The systems, the most usual first; NULL past the last.
const char *platform_os_at(size_t index);

// The architectures that Go builds for on `os`, separated by spaces; NULL if there are none.
const char *platform_arches(const char *os);
bool platform_exists(const char *os, const char *arch);
// `preferred` if Go has a port of it to `arch`, else a system that has; NULL if none has.
const char *platform_os_for(const char *arch, const char *preferred);
int platform_word_size(const char *arch);
