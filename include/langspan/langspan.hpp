#pragma once

// Every learner but kernel PCA, which is in kernels.hpp. It needs Boost's headers and threads.
// Files are in io.hpp.

#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/combination/combination.hpp>
#include <langspan/combination/substitution.hpp>
#include <langspan/grammars.hpp>
#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/lattice.hpp>
#include <langspan/hulls/noisy_span.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/planes.hpp>
#include <langspan/selection/learn.hpp>
#include <langspan/views/views.hpp>
