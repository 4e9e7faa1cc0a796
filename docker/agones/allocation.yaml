# kubectl create -f allocation.yaml -o yaml answers with status.address and status.ports, and with the server's
# key in status.metadata.annotations, under agones.dev/sdk-server-key.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # It reserves one place, for 20 s. For a party, raise this amount and minAvailable alike.
  counters:
    players: {action: Increment, amount: 1}
  selectors:
    # A server in play that has room.
    - matchLabels:
        agones.dev/fleet: mastaba
      matchExpressions:
        - {key: mastaba-drain, operator: DoesNotExist}
      gameServerState: Allocated
      counters:
        players:
          minAvailable: 1
    # Or else a new one.
    - matchLabels:
        agones.dev/fleet: mastaba
      gameServerState: Ready
