#pragma once

// What Python asks of a model. The package gives these their public form.

#include <optional>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <sstream>

#include <langspan/core/check.hpp>
#include <langspan/io/models.hpp>

#include "../../cli/cli.hpp"
#include "job.hpp"
#include "sources.hpp"

namespace langspan::python {

/// Options as the program would get them, such as {"--kernel": ["parikh"]}.
using Given = decltype(cli::Arguments::given);

/// Strings in memory, or files that are yet to be opened.
struct Strings {
  cli::Input memory{};
  /// "FILE" and the input options.
  cli::Arguments files{};

  [[nodiscard]] cli::Input open() const {
    return memory.strings ? memory
                          : cli::open_input(files.list("FILE"), cli::read_input_options(files));
  }

  [[nodiscard]] cli::Input open_as(const io::InputSettings& remembered) const {
    return memory.strings
               ? memory
               : cli::open_input(files.list("FILE"), cli::read_input_options(files), remembered);
  }
};

/// An array over the holder's own memory, which it keeps alive.
template <std::movable Holder>
  requires requires(Holder holder) { holder.data(); }
py::array array_of(Holder holder, const std::vector<std::size_t>& shape) {
  auto held = std::make_unique<Holder>(std::move(holder));
  const py::capsule owner(held.get(), [](void* address) { delete static_cast<Holder*>(address); });
  return py::array(shape, held.release()->data(), owner);
}

class BoundModel {
 public:
  explicit BoundModel(io::SavedModel saved)
      : saved_(std::move(saved)),
        renaming_(saved_.names, saved_.model.alphabet()),
        readable_(saved_.names.empty() ? saved_.model : io::renamed(saved_.model, renaming_)) {}

  [[nodiscard]] const io::SavedModel& saved() const { return saved_; }
  /// The model that speaks in the readable names, if it has any.
  [[nodiscard]] const Model& readable() const { return readable_; }

  /// Calls `ask` with the string as a text for `readable()`, without the GIL.
  template <std::invocable<const Text&> Question>
  [[nodiscard]] auto about_one(py::handle string, Question ask) const {
    std::optional<Alphabet> wider;
    Word word;
    const auto add = [&](std::string_view name) {
      const Symbol known = saved_.model.alphabet().find(name);
      if (known == no_symbol && !wider) {
        wider = saved_.model.alphabet();
      }
      word.push_back(known == no_symbol ? wider->intern(name) : known);
    };
    if (PyUnicode_Check(string.ptr())) {
      split_text(utf8_of(string), saved_.input, add);
    } else {
      for_each_token(string, [&](py::handle token) { add(name_of(token)); });
    }
    const py::gil_scoped_release release;
    if (wider && !saved_.names.empty()) {
      wider = renaming_.readable(*wider);
    }
    return ask(Text(word, wider ? *wider : readable_.alphabet()));
  }

  [[nodiscard]] std::shared_ptr<const Source> open(const Strings& strings) const {
    const std::shared_ptr<const Source> ids = strings.open_as(saved_.input).strings;
    return saved_.names.empty() ? ids : std::make_shared<io::NamedSource>(ids, renaming_);
  }

  /// Joins what `answer` gives for each chunk of the strings, in their order.
  template <std::invocable<const Chunk&> Answer>
  [[nodiscard]] auto about_each(const Strings& strings, Answer answer) const {
    return Job().run([&] {
      const Progress& progress = Job::progress();
      std::invoke_result_t<Answer, const Chunk&> all;
      std::uint64_t count = 0;
      open(strings)->scan_as(readable_.alphabet(), [&](const Chunk& chunk, const auto& turn) {
        auto part = answer(chunk);
        turn();
        all.insert(all.end(), std::move_iterator(part.begin()), std::move_iterator(part.end()));
        progress.step("strings", count += chunk.strings.size());
      });
      return all;
    });
  }

  [[nodiscard]] py::array check(const Strings& strings) const {
    auto accepted = about_each(strings, [&](const Chunk& chunk) {
      return verdicts(readable_, chunk.strings, chunk.alphabet);
    });
    const std::size_t count = accepted.size();
    return array_of(std::move(accepted), {count});
  }

  [[nodiscard]] py::array score(const Strings& strings) const {
    auto scores = about_each(strings, [&](const Chunk& chunk) {
      std::vector<double> part(chunk.strings.size());
      readable_.strangeness_each(chunk.strings, chunk.alphabet, part);
      return part;
    });
    const std::size_t count = scores.size();
    return array_of(std::move(scores), {count});
  }

  /// For each string, its origin and the rules that it breaks, or nothing if it is accepted.
  [[nodiscard]] auto rejections(const Strings& strings) const {
    return about_each(strings, [&](const Chunk& chunk) {
      const auto accepted = verdicts(readable_, chunk.strings, chunk.alphabet);
      std::vector<std::optional<std::pair<std::string, std::vector<Rejection>>>> part(
          accepted.size());
      for (std::size_t i = 0; i < part.size(); ++i) {
        if (accepted[i] == 0) {
          part[i].emplace(chunk.origin(i),
                          readable_.violations({chunk.strings[i], chunk.alphabet}));
        }
      }
      return part;
    });
  }

  [[nodiscard]] std::string show(const std::string& format) const {
    return Job().run([&] {
      std::ostringstream text;
      io::show(readable_, format, text);
      return text.str();
    });
  }

 private:
  io::SavedModel saved_;
  io::Renaming renaming_;
  Model readable_;
};

}  // namespace langspan::python
