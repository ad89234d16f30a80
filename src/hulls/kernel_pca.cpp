#include <langspan/hulls/detail/kernel_pca_impl.hpp>
#include <langspan/hulls/detail/pca_plane_impl.hpp>
