#include <sstream>

#include <langspan/hulls/half_space.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "cli.hpp"
#include "false_rejections.hpp"

namespace langspan::cli {
namespace {

Model learn_svm(Training& training) {
  const Arguments& arguments = training.arguments;
  const AnyKernel kernel = parse_kernel(arguments.text("--kernel", "parikh+subsequence:2"));
  if (arguments.has("--normalize") && arguments.has("--no-normalize")) {
    throw InputError("--normalize excludes --no-normalize");
  }
  HalfSpaceOptions options{.normalize = !arguments.has("--no-normalize"), .progress = progress()};
  options.nu = arguments.real("--nu", options.nu, 1e-6, 1);
  if (arguments.has("--false-reject")) {
    options.false_reject = arguments.real("--false-reject", 0, 0, 1);
  }
  if (arguments.has("--cost")) {
    options.cost = arguments.real("--cost", 0, 1e-100, 1e100);
  }

  const std::shared_ptr<const Source> negatives = negative_examples(training);
  if (arguments.has(negatives ? "--nu" : "--cost")) {
    throw InputError(negatives ? "--nu is for members alone; with negatives, use --cost"
                               : "--cost needs negatives; for members alone, use --nu");
  }
  HalfSpace model = negatives ? learn_classifier(training.examples(), *negatives, kernel, options)
                              : learn_half_space(training.examples(), kernel, options);
  const HalfSpaceDefinition& learned = model.definition();
  std::ostringstream summary;
  summary << "learned a half-space of " << kernel.kernel_name() << " from "
          << count_of(learned.members, "member");
  if (negatives) {
    summary << " and " << count_of(learned.negatives, "negative")
            << ", with C = " << learned.parameter;
  } else {
    summary << "; " << expected_rejections(options.false_reject.value_or(0.01), learned.members);
  }
  say(summary.str());
  if (const auto& held_out = learned.held_out; held_out && !options.false_reject) {
    say("in cross-validation it rejected " + std::to_string(held_out->positive.rejected) + " of " +
        count_of(held_out->positive.total(), "member") + ", and accepted " +
        std::to_string(held_out->negative.accepted) + " of " +
        count_of(held_out->negative.total(), "negative"));
  }
  return model;
}

const Registered<Method> half_space_method(
    {.name = "half-space",
     .help = "A support vector machine, from members alone or with negatives",
     .options = {{"--kernel", "K", "Feature maps joined by + (default: parikh+subsequence:2)"},
                 {"--negative", "FILE", "Strings that are not in the language", false, true},
                 {"--false-reject", "R", "The share of held-out examples that may be rejected"},
                 {"--cost", "C", "The SVM's C, with negatives (default: by cross-validation)"},
                 {"--nu", "NU", "The one-class SVM's nu (default: 0.2)"},
                 {"--normalize", "", "Divide by the two strings' norms (the cosine)"},
                 {"--no-normalize", "", "Leave the half-space's kernel as it is"}},
     .learn = learn_svm});

}  // namespace
}  // namespace langspan::cli
