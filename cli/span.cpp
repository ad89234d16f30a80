#include <langspan/hulls/noisy_span.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

/// Learns, and names the examples that were left out.
Plane learn_despite_noise(Training& training, const AnyFeatureMap& map, double noise,
                          const SpanOptions& options) {
  if (training.team.share.count > 1) {
    throw InputError("span --noise needs all the examples in one process; run langspan itself");
  }
  const Source& examples = training.examples();
  examples.expect_rescan();
  Plane plane = learn_noisy_span(examples, map, noise, options);
  const Totals totals =
      check(plane, examples, [&](const Chunk& chunk, auto accepted, const WaitForTurn& wait) {
        wait();
        for (std::size_t i = 0; i < accepted.size(); ++i) {
          if (accepted[i] == 0) {
            say("set aside " + chunk.origin(i) + ": " +
                why_not(plane, {chunk.strings[i], chunk.alphabet}).message());
          }
        }
      });
  say("left out " + std::to_string(totals.rejected) + " of " + count_of(totals.total(), "example"));
  return plane;
}

Model learn_plane(Training& training) {
  const AnyFeatureMap map =
      parse_feature_map(training.arguments.text("--kernel", "parikh+subsequence:2"));
  const Shape shape = training.arguments.has("--linear") ? Shape::linear : Shape::affine;
  const SpanOptions options{.shape = shape, .progress = progress()};
  const double noise = training.arguments.real("--noise", 0, 0, 0.5);
  const Plane plane = noise > 0 ? learn_despite_noise(training, map, noise, options)
                                : learn_span(training.examples(), map, options);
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
                 {"--linear", "", "Make the plane pass through the origin"},
                 {"--noise", "R", "Up to this share of the examples may be wrong (default: 0)"}},
     .learn = learn_plane,
     .sharing = Sharing::merged});

}  // namespace
}  // namespace langspan::cli
