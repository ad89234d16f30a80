// The methods support, hmm and pcfg.

#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

Model learn_support_hull(Training& training) {
  const AnyFeatureMap map =
      parse_feature_map(training.arguments.text("--kernel", "strictly-local:2"));
  Support support = learn_support(training.examples(), map);
  say("the examples have " + count_of(support.features().size(), "feature") + " of " +
      map.kernel_name());
  return support;
}

BaselineOptions read_baseline_options(const Arguments& arguments) {
  const BaselineOptions usual;
  return {.states = arguments.whole("--states", usual.states, 1),
          .restarts = arguments.whole("--restarts", usual.restarts, 1, 1'000'000),
          .iterations = arguments.whole("--iterations", usual.iterations, 1),
          .seed = arguments.whole("--seed", usual.seed),
          .false_reject = arguments.real("--false-reject", usual.false_reject, 0, 1),
          .progress = progress()};
}

Model learn_markov_model(Training& training) {
  Hmm model = learn_hmm(training.examples(), read_baseline_options(training.arguments));
  say("learned a hidden Markov model with " + count_of(model.states(), "state"));
  return model;
}

Model learn_probabilistic_grammar(Training& training) {
  Pcfg model = learn_pcfg(training.examples(), read_baseline_options(training.arguments));
  say("learned a probabilistic grammar with " + count_of(model.nonterminals(), "nonterminal"));
  return model;
}

const std::vector<Option> baseline_options{
    {"--states", "N", "Hidden states or nonterminals (default: the best of 4, 8 and 16)"},
    {"--restarts", "N", "Random starts (default: 16)"},
    {"--iterations", "N", "Most steps from each start (default: 200)"},
    {"--seed", "S", "Seed of the random choices (default: 0)"},
    {"--false-reject", "R", "The share of good strings that may be rejected"}};

const Registered<Method> support_method(
    {.name = "support",
     .help = "Only features that some example has: strictly local or piecewise languages",
     .options = {{"--kernel", "K", "Feature maps joined by + (default: strictly-local:2)"}},
     .learn = learn_support_hull});

const Registered<Method> hmm_method({.name = "hmm",
                                     .help = "A hidden Markov model, as a baseline",
                                     .options = baseline_options,
                                     .learn = learn_markov_model});

const Registered<Method> pcfg_method({.name = "pcfg",
                                      .help = "A probabilistic context-free grammar, as a baseline",
                                      .options = baseline_options,
                                      .learn = learn_probabilistic_grammar});

}  // namespace
}  // namespace langspan::cli
