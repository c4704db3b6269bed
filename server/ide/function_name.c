#include "ide/function_name.h"

#include <string.h>

bool function_names_equal(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strspn(left, "(*)");
        right += strspn(right, "(*)");
        if (*left != *right || !*left)
            return *left == *right;
    }
}
