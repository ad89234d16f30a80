#pragma once

// The whole library. It needs Eigen, Boost's headers and threads; files are in io.hpp.

#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/core/check.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/distributional/congruential.hpp>
#include <langspan/distributional/congruential_tree.hpp>
#include <langspan/distributional/substitutable_mcfg.hpp>
#include <langspan/features/kernel.hpp>
#include <langspan/features/kernel_names.hpp>
#include <langspan/features/views.hpp>
#include <langspan/grammar/export.hpp>
#include <langspan/grammar/prune.hpp>
#include <langspan/planar/bounds.hpp>
#include <langspan/planar/dual_plane.hpp>
#include <langspan/planar/lattice.hpp>
#include <langspan/planar/learn.hpp>
#include <langspan/planar/merge.hpp>
#include <langspan/planar/pca_plane.hpp>
#include <langspan/planar/plane_operations.hpp>
#include <langspan/planar/sample_size.hpp>
#include <langspan/planar/support.hpp>
