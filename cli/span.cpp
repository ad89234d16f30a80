#include <langspan/hulls/span.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

Model learn_plane(Training& training) {
  const AnyFeatureMap map =
      parse_feature_map(training.arguments.text("--kernel", "parikh+subsequence:2"));
  const Shape shape = training.arguments.has("--linear") ? Shape::linear : Shape::affine;
  const Plane plane =
      learn_span(training.examples(), map, {.shape = shape, .progress = progress()});
  say("learned a plane of " + map.kernel_name() + " with dimension " +
      std::to_string(plane.dimension()) + " and rank " + std::to_string(plane.rank()));
  const PlaneDefinition& learned = plane.definition();
  const auto late = std::ranges::count_if(learned.arrivals, [&](std::uint64_t arrival) {
    return arrival >= learned.examples - learned.examples / 10;
  });
  if (late > 0) {
    say("the plane was still growing: " + std::to_string(late) + " of the last " +
        count_of(learned.examples / 10, "example") +
        " lay outside it, so expect it to reject some good strings");
  }
  return plane;
}

const Registered<Method> span_method(
    {.name = "span",
     .help = "The least plane that holds the examples, as exact equations",
     .options = {{"--kernel", "K", "Feature maps joined by + (default: parikh+subsequence:2)"},
                 {"--linear", "", "Make the plane pass through the origin"}},
     .learn = learn_plane,
     .sharing = Sharing::merged});

}  // namespace
}  // namespace langspan::cli
