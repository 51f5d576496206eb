// SPDX-License-Identifier: GPL-2.0-only

#include "description.h"
#include "document.h"
#include "eccwsn/crypto/input_error.h"

#include "ns3/boolean.h"
#include "ns3/config.h"
#include "ns3/eccwsn-lifetime.h"
#include "ns3/global-value.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <csignal>
#include <iostream>
#include <poll.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

int
main(int argc, char** argv)
{
    using namespace ns3;

    if (argc > 1 && argv[1] == std::string("--keys"))
    {
        std::cout << DescribeKeys().dump(1) << '\n';
        return 0;
    }
#ifdef __linux__
    // A sweep that is killed must leave no runner behind.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (pollfd errors{STDERR_FILENO, 0, 0}; poll(&errors, 1, 0) > 0 && (errors.revents & POLLERR))
    {
        return 1; // It was killed before that call, since nobody reads the pipe.
    }
#endif
    GlobalValue::Bind("SchedulerType", StringValue("ns3::EccwsnTwoTierScheduler"));
    Config::SetDefault("ns3::EccwsnMac::Shortcuts", BooleanValue(true)); // No script traces here.
    Simulator::Run(); // Until its first run ns-3 keeps a set of every Time, which slows the set-up.
    try
    {
        const auto request = RunnerRequest::Read(std::cin);
        EccwsnNetwork network(request.scenario);
        const auto result = EccwsnLifetime::Run(network, [&](double share) {
            if (request.progress)
            {
                std::cerr << "progress " + std::to_string(share) + '\n';
            }
        });
        std::cout << MakeDocument(network, request.ids, result) << '\n' << std::flush;
        return std::cout ? 0 : 1;
    }
    catch (const eccwsn::InputError& error)
    {
        std::cerr << error.what() << '\n';
        return 2;
    }
    catch (const std::exception& error)
    {
        std::cerr << "eccwsn-runner: " << error.what() << '\n';
        return 1;
    }
}
