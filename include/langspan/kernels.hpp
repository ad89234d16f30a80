#pragma once

// Kernel values, Gram matrices and kernel PCA. They are apart from langspan.hpp so that programs
// which do not use them do not wait for Eigen to compile.

#include <langspan/core/check.hpp>
#include <langspan/features/gram.hpp>
#include <langspan/features/kernel_expressions.hpp>
#include <langspan/planar/kernel_pca.hpp>
