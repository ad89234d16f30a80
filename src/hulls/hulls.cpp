#include <langspan/combination/detail/combination_impl.hpp>
#include <langspan/combination/detail/substitution_impl.hpp>
#include <langspan/hulls/detail/bounds_impl.hpp>
#include <langspan/hulls/detail/lattice_impl.hpp>
#include <langspan/views/detail/own_view_impl.hpp>
#include <langspan/views/detail/view_impl.hpp>
#include <langspan/views/detail/views_impl.hpp>
