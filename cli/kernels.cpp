// gram, project and the method kpca.

#include <charconv>
#include <cmath>

#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/io/matrix_output.hpp>
#include <langspan/io/output_file.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "cli.hpp"
#include "false_rejections.hpp"

namespace langspan::cli {
namespace {

AnyKernel chosen_kernel(const Arguments& arguments) {
  const AnyKernel kernel = parse_kernel(arguments.text("--kernel", "parikh+subsequence:2"));
  return arguments.has("--normalize") ? normalize(kernel) : kernel;
}

std::vector<double> read_class_labels(const std::string& path) {
  std::vector<double> labels;
  open_input({path}, {.tokens = Tokens::words, .format = io::Format::text})
      .strings->scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
        wait_for_turn();
        for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
          const std::string line = chunk.alphabet.spell(chunk.strings[i]);
          const char* last = line.data() + line.size();
          const auto [end, error] = std::from_chars(line.data() + (line.starts_with('+') ? 1 : 0),
                                                    last, labels.emplace_back());
          if (error != std::errc() || end != last || !std::isfinite(labels.back())) {
            throw InputError(chunk.origin(i) + ": the label " + quote(line) + " is not a number");
          }
        }
      });
  return labels;
}

/// Adds a line to `ids`, if it is not null, for each string.
Sample read_rows(const Source& source, std::string* ids) {
  Sample sample;
  sample.alphabet = source.scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    wait_for_turn();
    for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
      sample.strings.add(chunk.strings[i]);
      if (ids != nullptr) {
        *ids += chunk.origin(i) + '\n';
      }
    }
  });
  return sample;
}

int run_gram(const Arguments& arguments) {
  if (arguments.has("--exact") && arguments.has("--normalize")) {
    throw InputError("--exact excludes --normalize, whose values are not fractions");
  }
  const AnyKernel kernel = chosen_kernel(arguments);
  const std::string path = arguments.text("--output", "-");
  io::GramOutput output{.exact = arguments.has("--exact"), .progress = progress()};
  if (arguments.has("--format")) {
    output.format = io::choose<io::MatrixFormat>("--format", arguments.text("--format"),
                                                 io::matrix_format_names);
  }
  std::vector<std::string> inputs;
  for (const char* key : {"FILE", "FILE2", "--labels"}) {
    std::ranges::copy(arguments.list(key), std::back_inserter(inputs));
  }
  require_writable(path, inputs);
  const bool named = arguments.has("--ids");
  if (named) {
    if (arguments.text("--ids") == path) {
      throw InputError("--ids names the file that the matrix goes to");
    }
    inputs.push_back(path == "-" ? "" : path);
    require_writable(arguments.text("--ids"), inputs);
  }
  if (arguments.has("--labels")) {
    output.labels = read_class_labels(arguments.text("--labels"));
  }
  output.format = output.format_for(path);

  io::InputOptions options = read_input_options(arguments);
  options.labels = io::Labels::any;
  // The columns play the part of training strings, so they settle how both files are read.
  const bool square = !arguments.has("FILE2");
  const Input columns = open_input(arguments.list(square ? "FILE" : "FILE2"), options);
  std::string ids;
  Sample first = read_rows(*columns.strings, named && square ? &ids : nullptr);
  if (square) {
    io::write_gram(path, Gram(std::move(first), kernel), output);
  } else {
    const Input rows = open_input(arguments.list("FILE"), options, columns.settings);
    io::write_gram(path,
                   Gram(read_rows(*rows.strings, named ? &ids : nullptr), std::move(first), kernel),
                   output);
  }
  if (named) {
    io::write_file(arguments.text("--ids"), ids);
  }
  return 0;
}

int run_project(const Arguments& arguments) {
  const io::SavedModel saved = load_model(arguments);
  const auto* model = saved.model.as<KernelPca>();
  if (model == nullptr) {
    throw InputError(arguments.text("MODEL") + ": project needs a model from --method kpca");
  }
  io::write_projections(*model, *open_input(arguments.list("FILE"), arguments, saved).strings,
                        write_at_once);
  return 0;
}

Model learn_principal_plane(Training& training) {
  const AnyKernel kernel = chosen_kernel(training.arguments);
  const std::size_t components = training.arguments.whole("--components", 0, 1);
  KernelPcaOptions options{.components = components, .progress = progress()};
  if (training.arguments.has("--false-reject")) {
    options.false_reject = training.arguments.real("--false-reject", 0, 0, 1);
  }
  const KernelPca model = learn_kernel_pca(training.examples(), kernel, options);
  const KernelPcaDefinition& plane = model.definition();
  say("kernel PCA of " + kernel.kernel_name() + " has " + count_of(model.dimension(), "component") +
      (model.dimension() < components ? ", which is all that the examples span" : ""));
  if (!plane.truncation && plane.threshold > 0) {
    say("held-out examples lie off the plane, so it accepts distances up to " +
        std::to_string(std::sqrt(plane.threshold)) + "; " +
        expected_rejections(options.false_reject.value_or(0.01), plane.examples));
  } else if (!plane.truncation && plane.basis.size() == plane.examples) {
    say("every example adds a dimension, so expect the plane to reject good strings");
  }
  if (plane.truncation && plane.truncation->missed > 0) {
    say("the components are approximate: the " + std::to_string(plane.basis.size()) +
        " basis strings miss " + std::to_string(std::lround(100 * plane.truncation->missed)) +
        "% of the variance");
  }
  return model;
}

const Option normalize_option{"--normalize", "", "Divide by the two strings' norms (the cosine)"};

const Registered<Method> kpca_method(
    {.name = "kpca",
     .help = "Kernel PCA: a plane in floating point, for any kernel, with coordinates",
     .options = {{"--kernel", "K", "Feature maps joined by + (default: parikh+subsequence:2)"},
                 normalize_option,
                 {"--components", "N", "Keep only the first N components (default: all)"},
                 {"--false-reject", "R", "The share of held-out examples that may be rejected"}},
     .learn = learn_principal_plane});

const Registered<Command> gram_command(
    {.name = "gram",
     .help = "Write the kernel's value for each pair of strings",
     .examples = {"langspan gram proteins.fasta --kernel spectrum:3 --normalize -o gram.npy",
                  "langspan gram test.txt train.txt --kernel gap-weighted:3:1/2 -o test.libsvm"},
     .options = {{"FILE", "", "The rows; - is standard input", true},
                 {"FILE2", "", "The columns (default: the same strings)"},
                 {"--kernel", "K", "Such as spectrum:3; + adds kernels and * multiplies", true},
                 normalize_option,
                 {"--exact", "", "Write fractions"},
                 {"-o,--output", "OUT", "A .tsv, .npy or .libsvm file (default: standard output)"},
                 {"--format", "F", "tsv, npy or libsvm (default: by extension, or tsv)"},
                 {"--ids", "FILE", "Write the rows' names here, one a line"},
                 {"--labels", "FILE", "Read LIBSVM's first column from here, one number a line"}},
     .reads_strings = true,
     .run = run_gram});

const Registered<Command> project_command(
    {.name = "project",
     .help = "Write each string's source, distance from the plane, and kernel PCA coordinates",
     .examples = {"langspan project pca.json proteins.fasta"},
     .options = {{"MODEL", "", "A model from --method kpca", true},
                 {"FILE", "", "Strings to project; - is standard input", true, true}},
     .reads_strings = true,
     .run = run_project});

}  // namespace
}  // namespace langspan::cli
