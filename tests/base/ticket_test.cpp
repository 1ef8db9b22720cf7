#include "base/ticket.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "support/sshd.hpp"

namespace gpulab {

TEST(Tickets, AreServedInOrderAndEachQueueByItself) {
  const TempFolder folder;
  std::optional<Ticket> first(std::in_place, folder.path(), std::vector{0, 1});
  const Ticket second(folder.path(), {1}), third(folder.path(), {0, 1, 2});
  EXPECT_EQ(third.ahead_in(1).size(), 2);
  EXPECT_EQ(third.ahead_in(2).size(), 0);
  EXPECT_TRUE(first->has_followers_in(0));
  first->leave(0);
  EXPECT_EQ(third.ahead_in(0).size(), 0);
  first.reset();
  EXPECT_EQ(second.ahead_in(1).size(), 0);
}

TEST(Tickets, NeverLetTwoInAtOnce) {
  const TempFolder folder;
  std::atomic<int> inside = 0, clashes = 0;
  std::vector<std::jthread> threads(8);
  for (auto& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < 50; ++round) {
        const Ticket ticket(folder.path(), {3});
        while (!ticket.ahead_in(3).empty()) std::this_thread::yield();
        clashes += inside++;
        std::this_thread::yield();
        --inside;
      }
    });
  }
  threads.clear();
  EXPECT_EQ(clashes, 0);
}

TEST(Tickets, OfAnotherUserCountUntilTheirHolderIsStoppedOrDies) {
  const TempFolder folder;
  fs::permissions(folder.path(), fs::perms::group_read | fs::perms::others_read,
                  fs::perm_options::add);
  Child holder([&] {
    constexpr uid_t nobody = 65534;
    if (geteuid() == 0 && seteuid(nobody) != 0) return;
    const Ticket ticket(folder.path(), {0});
    pause();
  });
  const auto has_one_ahead = [&] { return Ticket(folder.path(), {0}).ahead_in(0).size() == 1; };
  for (const int signal : {SIGSTOP, SIGKILL}) {
    ASSERT_TRUE(comes_to_hold(has_one_ahead));
    holder.send_signal(signal);
    EXPECT_TRUE(comes_to_hold(std::not_fn(has_one_ahead)));
    holder.send_signal(SIGCONT);
  }
}

}  // namespace gpulab
