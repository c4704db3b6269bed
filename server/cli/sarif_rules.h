// What SARIF says about each kind of finding.
#pragma once

typedef struct SarifRule {
    const char *id;
    const char *title;
    const char *description;
    const char *help;
} SarifRule;

// Any code has one.
SarifRule sarif_rule(const char *code);
