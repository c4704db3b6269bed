// Robust statistics for a few noisy measurements. Nothing assumes a normal distribution.
#pragma once

#include "base/array.h"

enum {
    SAMPLE_LEAST = 6, // with fewer, the median has no 95% confidence interval
    SAMPLE_MOST = 25
};

// Between those two counts of values.
typedef Array(double) Sample;

typedef struct Summary {
    double median;
    double spread; // how far its 95% confidence interval reaches, as a share of it
} Summary;

Summary sample_summary(Sample sample);
// The chance of ranks as far apart as these if both came from one distribution: the exact two-sided
// Mann-Whitney test. The samples are of one size.
double samples_p_value(Sample left, Sample right);
