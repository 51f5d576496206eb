// SPDX-License-Identifier: GPL-2.0-only

#pragma once

#include "eccwsn-message.h"

#include "ns3/eccwsn-transport.h"
#include "ns3/node.h"
#include "ns3/socket.h"

#include <functional>
#include <map>

namespace ns3
{

class EccwsnUdpBypass;

/**
 * @ingroup eccwsn
 * Sends and receives messages of any length on one UDP port. A message that fits a
 * datagram travels as it is, with no header of ours. An IPv4 address is given as an IPv4-mapped
 * one. On a node that has an EccwsnTransport, that takes the place of UDP.
 */
class EccwsnSocket
{
  public:
    /// Takes a message and its sender.
    using Receiver = std::function<void(Ipv6Address from, const EccwsnMessage& message)>;

    /// Binds `port` on `node`.
    EccwsnSocket(Ptr<Node> node, EccwsnMessage::Port port, Receiver receiver);
    EccwsnSocket(const EccwsnSocket&) = delete;
    EccwsnSocket& operator=(const EccwsnSocket&) = delete;

    /// Sends `message`. Without a route it is lost.
    void Send(const EccwsnMessage& message, Ipv6Address to, EccwsnMessage::Port port);
    /// Frees the port.
    void Close();
    /// @return What carries its messages; null on UDP.
    Ptr<EccwsnTransport> GetTransport() const;

  private:
    /// Takes the datagrams that wait in `socket`.
    void Receive(Ptr<Socket> socket);

    /// The sockets of one version of IP; null if the node lacks it.
    struct Sockets
    {
        Ptr<Socket> whole;    //!< For messages in one datagram.
        Ptr<Socket> segments; //!< For the segments of the others.
    };

    Receiver m_receiver;                                //!< Takes whole messages.
    EccwsnMessage::Port m_port;                         //!< Its own.
    Ptr<EccwsnTransport> m_transport;                   //!< Null on UDP.
    EccwsnUdpBypass* m_bypass;                          //!< If its node has one.
    Sockets m_ipv4;                                     //!< Bound to any address.
    Sockets m_ipv6;                                     //!< Bound to any address.
    uint32_t m_sent{0};                                 //!< Messages so far.
    std::map<Ipv6Address, EccwsnReassembler> m_partial; //!< By sender.
};

} // namespace ns3
