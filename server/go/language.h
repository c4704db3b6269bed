// Go, as the server and the command line see it.
#pragma once

#include "ide/language.h"

extern const Language go_language;
