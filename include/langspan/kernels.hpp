#pragma once

// Kernel values, Gram matrices, kernel PCA and half-spaces. They are apart from langspan.hpp so
// that header-only programs which do not use them do not wait for Eigen to compile.

#include <langspan/core/check.hpp>
#include <langspan/hulls/half_space.hpp>
#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/kernels/gram.hpp>
#include <langspan/kernels/kernel_expressions.hpp>
