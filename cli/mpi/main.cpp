// langspan-mpi: `learn` and `check`, with a consecutive share of the files on each rank.

#include <langspan/io/detail/bytes/spool.hpp>

#include "../check.hpp"
#include "world.hpp"

namespace langspan::cli {
namespace {

void keep_to_thread_level(const World& world) {
  if (!world.allows_threads()) {
    say("this MPI library does not allow threads, so each rank uses one core");
    set_thread_count(1);
  }
}

Team join_team(World& world, const Arguments& arguments) {
  const auto neighbours = static_cast<unsigned>(World::ranks_on_this_machine());
  if (!arguments.has("--threads")) {
    set_thread_count(std::max(1U, thread_count() / neighbours));
  }
  return {.share = {.index = static_cast<std::size_t>(world.rank()),
                    .count = static_cast<std::size_t>(world.size()),
                    .gather = [&world](io::Share::Note note) { return world.gather(note); }},
          .gather = [&world](const std::string& bytes) { return world.gather_bytes(bytes); }};
}

/// Only the first rank gets the model.
std::optional<io::SavedModel> learn_and_merge(World& world, const Method& method,
                                              Training& training) {
  set_quiet(true);  // what the method says would hold for one share alone
  training.examples();
  const std::string own = training.input.empty ? "" : encode_model(learn_model(method, training));
  if (world.rank() > 0) {
    world.send_to_first(own);
    return std::nullopt;
  }
  set_quiet(false);
  std::vector<std::string> parts{own};
  for (int rank = 1; rank < world.size(); ++rank) {
    parts.push_back(World::receive(rank));
  }
  std::erase(parts, "");
  return merge_encoded_models(parts);
}

int learn_on_ranks(World& world, const Arguments& arguments) {
  keep_to_thread_level(world);
  Training training{.arguments = arguments};
  const Method& method = chosen_method(training);
  if (world.rank() == 0) {
    require_writable(arguments.text("--output"), arguments.list("FILE"));
  }
  std::optional<io::SavedModel> saved;
  if (method.sharing != Sharing::none) {
    training.team = join_team(world, arguments);
    saved = method.sharing == Sharing::merged && world.size() > 1
                ? learn_and_merge(world, method, training)
                : learn_model(method, training);
  } else if (world.rank() == 0) {
    say("this method cannot be split, so the first rank learns alone");
    saved = learn_model(method, training);
  }
  // Also proves that no rank has failed, before anything is written.
  const std::uint64_t most_sent = std::ranges::max(world.gather(world.bytes_sent()));
  if (world.rank() == 0 && saved) {
    save_model(arguments.text("--output"), *saved);
    say("learned on " + count_of(static_cast<std::size_t>(world.size()), "rank") +
        ", which sent at most " + count_of(most_sent, "byte") + " each");
  }
  return 0;
}

/// The first rank writes its rows at once. The others keep theirs until it asks, rank by rank.
Totals write_rows_in_order(World& world, const Model& model, const Source& strings,
                           const Arguments& arguments) {
  if (world.rank() == 0) {
    const Totals totals = check_as_asked(model, strings, arguments, write_at_once);
    for (int rank = 1; rank < world.size(); ++rank) {
      for (std::string rows; !(rows = World::receive(rank)).empty();) {
        write_at_once(rows);
      }
    }
    return totals;
  }
  io::detail::Spool kept("the rows of this rank");
  const Totals totals =
      check_as_asked(model, strings, arguments, [&](std::string_view rows) { kept.append(rows); });
  std::string piece(std::size_t{1} << 20U, '\0');
  for (std::size_t sent = 0, size = 1; size > 0; sent += size) {
    size = kept.read_at(sent, piece);
    world.send_to_first({piece.data(), size});
  }
  return totals;
}

int check_on_ranks(World& world, const Arguments& arguments) {
  keep_to_thread_level(world);
  const io::SavedModel saved = load_model(arguments);
  io::InputOptions options = read_input_options(arguments);
  options.share = join_team(world, arguments).share;
  const Input input = open_input(arguments.list("FILE"), options, saved.input, saved.names);
  Totals whole;
  for (const Totals& part :
       world.gather(write_rows_in_order(world, saved.model, *input.strings, arguments))) {
    whole.accepted += part.accepted;
    whole.rejected += part.rejected;
  }
  return world.rank() == 0 ? report_totals(whole, arguments) : 0;
}

}  // namespace
}  // namespace langspan::cli

int main(int count, char** words) {
  using namespace langspan::cli;
  World world;
  set_quiet(world.rank() > 0);
  auto& commands = langspan::cli::Registered<Command>::all();
  std::erase_if(commands,
                [](const auto& entry) { return entry.first != "learn" && entry.first != "check"; });
  commands["learn"].run = [&](const Arguments& given) { return learn_on_ranks(world, given); };
  commands["check"].run = [&](const Arguments& given) { return check_on_ranks(world, given); };
  const int status = run_command_line(count, words);
  if (status == 2) {
    MPI_Abort(MPI_COMM_WORLD, status);  // the other ranks may be waiting for this one
  }
  return status;
}
