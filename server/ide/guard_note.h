// The note that leads from a call to the guarded function that cannot be inlined anywhere.
#pragma once

#define GUARD_ORIGIN_NOTE "the guarded function"
