#include <langspan/baselines/detail/hmm_impl.hpp>
#include <langspan/baselines/detail/pcfg_impl.hpp>
#include <langspan/baselines/detail/stochastic_impl.hpp>
