#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <langspan/views/view.hpp>

namespace langspan {

/// Gives each piece of a string as a list of places in it. It is called from several threads.
using PieceFinder = std::function<std::vector<std::vector<std::size_t>>(const Text&)>;

namespace detail {

class OwnView final : public View {
 public:
  OwnView(std::string name, PieceFinder find) : name_(std::move(name)), find_(std::move(find)) {}

  void cut(const Text& text, Pieces& out) const override {
    const WordView word = text;
    for (const std::vector<std::size_t>& piece : find_(text)) {
      for (const std::size_t place : piece) {
        if (place >= word.size()) {
          throw InputError("the view " + quote(name_) + " gives a place beyond the string");
        }
        out.add(word[place], place);
      }
      out.end_piece();
    }
  }

  [[nodiscard]] std::string lead_in(const Alphabet& /*alphabet*/) const override {
    return name_ + ": ";
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("own").with("name", Record::of_text(name_));
  }

 private:
  std::string name_;
  PieceFinder find_;
};

/// Returns the view of that name, after making it `view` unless that is null.
inline ViewPtr own_view(const std::string& name, const ViewPtr& view = nullptr) {
  static std::mutex mutex;
  static std::map<std::string, ViewPtr> views;
  const std::scoped_lock lock(mutex);
  if (view) {
    views[name] = view;
  }
  if (!views.contains(name)) {
    throw InputError("it needs the view " + quote(name) + ", which this program has not defined");
  }
  return views[name];
}

}  // namespace detail

/// A view of your own. Its name opens the sentences about it, and a saved model refers to it by
/// that name: define it again before loading.
inline ViewPtr define_view(const std::string& name, PieceFinder find) {
  return detail::own_view(name, std::make_shared<detail::OwnView>(name, std::move(find)));
}

}  // namespace langspan
