// The methods lattice and bounds.

#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/lattice.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

const Option counts_kernel_option{"--kernel", "K", "Feature maps joined by + (default: parikh)"};

AnyFeatureMap map_or_counts(const Arguments& arguments) {
  return parse_feature_map(arguments.text("--kernel", "parikh"));
}

Model learn_lattice_model(Training& training) {
  const AnyFeatureMap map = map_or_counts(training.arguments);
  const Lattice lattice = learn_lattice(training.examples(), map, progress());
  say("learned a lattice of " + map.kernel_name() + " with dimension " +
      std::to_string(lattice.plane().dimension()) + " and " +
      count_of(lattice.congruences().size(), "congruence"));
  return lattice;
}

Model learn_bounds_model(Training& training) {
  const Arguments& arguments = training.arguments;
  const AnyFeatureMap map = map_or_counts(arguments);
  const BoundsOptions options{.prefixes = arguments.has("--prefixes"),
                              .differences = !arguments.has("--no-differences"),
                              .attained_within = arguments.whole("--attained-within", SIZE_MAX)};
  const Bounds bounds = learn_bounds(training.examples(), map, options);
  say("learned " + count_of(bounds.rules().size(), "bound") + " of " + map.kernel_name());
  return bounds;
}

const Registered<Method> lattice_method(
    {.name = "lattice",
     .help = "The examples' plane, thinned by congruences such as an even length",
     .options = {counts_kernel_option},
     .learn = learn_lattice_model,
     .sharing = Sharing::merged});

const Registered<Method> bounds_method(
    {.name = "bounds",
     .help = "The least and greatest value of each feature, and of each difference",
     .options = {counts_kernel_option,
                 {"--prefixes", "", "Bound every prefix instead of the whole string"},
                 {"--no-differences", "", "Bound single features only"},
                 {"--attained-within", "N",
                  "Keep only the bounds that an example of at most N symbols attains"}},
     .learn = learn_bounds_model,
     .sharing = Sharing::merged});

}  // namespace
}  // namespace langspan::cli
