// The extension langspan._core. It learns through the program's own list of methods.

#include <langspan/grammar/sampling/generate.hpp>
#include <langspan/hulls/pca_plane.hpp>
#include <langspan/io/derivation_rows.hpp>
#include <langspan/io/files.hpp>
#include <langspan/kernels/gram.hpp>
#include <langspan/kernels/kernel_expressions.hpp>
#include <langspan/report.hpp>

#include "events.hpp"
#include "model.hpp"

namespace langspan::python {
namespace {

/// Each method's help, and whether each of its options takes a value.
auto list_methods() {
  std::map<std::string, std::pair<std::string, std::map<std::string, bool>>> methods;
  for (const auto& [name, method] : cli::Registered<cli::Method>::all()) {
    methods[name].first = method.help;
    for (const cli::Option& option : method.options) {
      methods[name].second[option.key()] = !option.value.empty();
    }
  }
  return methods;
}

auto list_input_options() {
  std::map<std::string, bool> options;
  for (const cli::Option& option : cli::input_options()) {
    options[option.key()] = !option.value.empty();
  }
  return options;
}

std::string_view name_of_tokens(Tokens tokens) {
  return io::token_names.at(static_cast<std::size_t>(tokens));
}

std::string_view guess_tokens_of(const py::tuple& texts) {
  std::vector<std::string_view> lines;
  for (const py::handle text : texts) {
    lines.push_back(PyUnicode_Check(text.ptr()) ? utf8_of(text) : "");
  }
  return name_of_tokens(io::guess_tokens(lines));
}

Strings strings_in_memory(const py::tuple& strings, const std::string& tokens, bool trim) {
  io::InputSettings settings{.tokens = io::choose<Tokens>("tokens", tokens, io::token_names),
                             .trim = trim};
  auto source = read_strings(strings, settings);
  return {.memory = {.strings = std::move(source), .settings = settings}};
}

Strings strings_of_events(const Column<std::int32_t>& cases, const Column<std::int32_t>& events,
                          const Column<std::int64_t>& times, const py::tuple& event_names,
                          Given columns) {
  const io::InputOptions options =
      Job().run([&] { return cli::read_input_options({std::move(columns)}); });
  return {.memory = {.strings = read_events(cases, events, times, event_names),
                     .settings = {.tokens = Tokens::words,
                                  .columns = options.columns,
                                  .time_format = options.time_format.value_or("")}}};
}

py::dict settings_of(const BoundModel& model) {
  const io::InputSettings& input = model.saved().input;
  py::dict settings;
  settings["tokens"] = name_of_tokens(input.tokens);
  settings["trim"] = input.trim;
  if (input.columns) {
    settings["case"] = input.columns->case_id;
    settings["event"] = input.columns->event;
    settings["time"] = input.columns->times();
  }
  if (!input.time_format.empty()) {
    settings["time_format"] = input.time_format;
  }
  return settings;
}

BoundModel learn_strings(const Strings& examples, Given options, const Strings* negative,
                         const py::object& oracle) {
  cli::Arguments arguments{std::move(options)};
  arguments.given.insert(examples.files.given.begin(), examples.files.given.end());
  cli::Training training{.arguments = arguments, .input = examples.memory};
  Job job;
  if (!oracle.is_none()) {
    training.oracle = [&](const std::string& line) { return job.ask(oracle, line); };
  }
  if (negative != nullptr) {
    training.negative = negative->memory.strings;
  }
  return job.run(
      [&] { return BoundModel(cli::learn_model(cli::chosen_method(training), training)); });
}

py::array gram_of(const Strings& rows, const Strings* columns, const std::string& name,
                  bool normalized) {
  GramMatrix<double> matrix = Job().run([&] {
    const AnyKernel kernel = normalized ? normalize(parse_kernel(name)) : parse_kernel(name);
    if (columns == nullptr) {
      return Gram(Sample(*rows.open().strings), kernel).matrix(Job::progress());
    }
    const cli::Input across = columns->open();
    Sample second(*across.strings);
    return Gram(Sample(*rows.open_as(across.settings).strings), std::move(second), kernel)
        .matrix(Job::progress());
  });
  const std::vector shape{matrix.rows(), matrix.columns()};
  return array_of(std::move(matrix), shape);
}

py::array project_strings(const BoundModel& model, const Strings& strings) {
  const auto* plane = model.readable().as<KernelPca>();
  if (plane == nullptr) {
    throw InputError("project needs a model from the method kpca");
  }
  std::atomic<std::size_t> rows = 0;
  auto values = model.about_each(strings, [&](const Chunk& chunk) {
    rows += chunk.strings.size();
    std::vector<double> part;
    for (const Projection& point : plane->project_each({chunk.strings, chunk.alphabet})) {
      part.insert(part.end(), point.coordinates.begin(), point.coordinates.end());
    }
    return part;
  });
  return array_of(std::move(values), {rows, plane->dimension()});
}

std::optional<std::string> parse_string(const BoundModel& model, const py::object& string) {
  const io::detail::Deriver derive(model.readable());
  return model.about_one(string, [&](const Text& text) {
    const std::optional<Derivation> tree = derive(text);
    return tree ? std::optional(tree->brackets()) : std::nullopt;
  });
}

std::vector<std::string> generate_strings(const BoundModel& model, std::size_t count,
                                          std::uint64_t seed, std::optional<std::size_t> longest) {
  return Job().run([&] {
    std::vector<std::string> strings;
    generate(model.saved().model, count, {.seed = seed, .longest = longest},
             [&](std::string_view text) {
               strings.emplace_back(text);
               Job::progress().step("strings", strings.size(), count);
             });
    return strings;
  });
}

std::string report_on(const BoundModel& model, const Strings& strings, const std::string& title) {
  return Job().run([&] {
    std::ostringstream page;
    write_report(page, model.readable(), *model.open(strings), title);
    return page.str();
  });
}

void bind_errors(py::module_& module) {
  const py::handle base = py::register_exception<Error>(module, "Error");
  py::register_exception<InputError>(module, "InputError",
                                     py::make_tuple(base, py::handle(PyExc_ValueError)));
  py::register_exception<LimitError>(module, "LimitError", base);
}

void bind_model(py::module_& module) {
  py::class_<Rejection>(module, "Rejection")
      .def_readonly("rule", &Rejection::rule)
      .def_readonly("detail", &Rejection::detail)
      .def_readonly("position", &Rejection::position)
      .def_readonly("id", &Rejection::id)
      .def("message", &Rejection::message);

  const auto asking = [](auto question) {
    return [question](const BoundModel& model, const py::object& string) {
      return model.about_one(
          string, [&](const Text& text) { return std::invoke(question, model.readable(), text); });
    };
  };
  py::class_<BoundModel>(module, "Model")
      .def("accepts", asking(&Language::admits))
      .def("explain", asking(&Language::reason_against))
      .def("explain_all", asking(&Language::violations))
      .def("explain_open", asking(&Language::dead_end))
      .def("check", &BoundModel::check)
      .def("score", &BoundModel::score)
      .def("rejections", &BoundModel::rejections)
      .def("show", &BoundModel::show)
      .def("settings", settings_of)
      .def("project", project_strings)
      .def("parse", parse_string)
      .def("generate", generate_strings)
      .def("report", report_on)
      .def("encode",
           [](const BoundModel& model) {
             return Job().run([&] { return cli::encode_model(model.saved()); });
           })
      .def("save", [](const BoundModel& model, const std::string& path) {
        Job().run([&] { cli::save_model(path, model.saved()); });
      });
}

void bind_functions(py::module_& module) {
  py::class_<Strings>(module, "Strings").def(py::init([](Given files) {
    return Strings{.files = {std::move(files)}};
  }));
  module.def("strings_in_memory", strings_in_memory)
      .def("strings_of_events", strings_of_events)
      .def("guess_tokens", guess_tokens_of)
      .def("factorize", factorize)
      .def("methods", list_methods)
      .def("input_options", list_input_options)
      .def("learn", learn_strings)
      .def("gram", gram_of)
      .def("set_thread_count", set_thread_count)
      .def("load",
           [](const std::string& path) {
             return Job().run([&] { return BoundModel(io::load(path)); });
           })
      .def("merge",
           [](const std::vector<BoundModel>& models) {
             std::vector<io::SavedModel> shards;
             std::ranges::transform(models, std::back_inserter(shards), &BoundModel::saved);
             return Job().run([&] { return BoundModel(io::merge(shards)); });
           })
      .def("decode", [](const std::string& text) {
        return Job().run([&] { return BoundModel(io::decode_model(text, io::codecs())); });
      });
}

}  // namespace
}  // namespace langspan::python

PYBIND11_MODULE(_core, module) {
  using namespace langspan::python;
  langspan::cli::front_end = {.say = Job::say, .progress = Job::progress};
  module.attr("version") = LANGSPAN_VERSION;
  bind_errors(module);
  bind_model(module);
  bind_functions(module);
}
