#include <langspan/distributional/detail/substitutable_impl.hpp>
#include <langspan/distributional/detail/substitutable_mcfg_impl.hpp>
#include <langspan/distributional/detail/treebank_impl.hpp>
#include <langspan/distributional/detail/tuples_impl.hpp>
