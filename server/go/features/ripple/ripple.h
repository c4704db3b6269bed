// The walks that are kept for an open document.
#pragma once

#include "go/session/state.h"

void ripples_forget_document(GoDocument *open);
