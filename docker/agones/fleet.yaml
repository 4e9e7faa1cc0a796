# Needs the Secret "mastaba", and the image where the cluster can pull it: see docs/deployment.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: mastaba
spec:
  # No replicas: the autoscaler sets them, and applying this file again must not set them back.
  scheduling: Packed
  # Agones labels the allocated servers that an update or scaling down wants gone, and those drain.
  allocationOverflow:
    labels:
      mastaba-drain: "true"
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27600
          protocol: TCPUDP  # TCP is for browsers
        - name: webrtc
          portPolicy: Dynamic
          containerPort: 27610
          protocol: UDP
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 32  # until the server sets it
      # A server that is told to stop moves its rooms to the others.
      eviction:
        safe: Always
      template:
        spec:
          # A Service named mastaba would otherwise set MASTABA_PORT to a URL.
          enableServiceLinks: false
          terminationGracePeriodSeconds: 30
          securityContext:
            fsGroup: 10001
          containers:
            - name: server
              image: mastaba:0.1.0
              args: [--agones]
              env:
                - {name: MASTABA_MAP, value: "arena,colosseum"}
                - {name: MASTABA_MAX_PLAYERS, value: "32"}
                - {name: MASTABA_BOT_FILL, value: "4"}
                - {name: MASTABA_RECORDINGS_MB, value: "512"}
                - {name: MASTABA_LOG_FORMAT, value: json}
                - {name: MASTABA_HTTP, value: "0.0.0.0:27601"}
                # All servers of a fleet have one key.
                - {name: MASTABA_KEY_FILE, value: /etc/mastaba/server.key}
                - {name: MASTABA_DATABASE_FILE, value: /etc/mastaba/database.url}
                - {name: MASTABA_WEB, value: /usr/share/mastaba-web}
                - name: MASTABA_ADMIN_TOKEN
                  valueFrom:
                    secretKeyRef: {name: mastaba, key: admin.token}
              ports:
                - {name: http, containerPort: 27601, protocol: TCP}
              resources:
                requests: {cpu: 250m, memory: 128Mi}
                # None for the processor: throttling would stall ticks.
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: data, mountPath: /data}
                - {name: key, mountPath: /etc/mastaba, readOnly: true}
          volumes:
            - name: data
              emptyDir: {sizeLimit: 1Gi}
            - name: key
              secret:
                secretName: mastaba
                items:
                  - {key: server.key, path: server.key}
                  - {key: database.url, path: database.url}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: mastaba
spec:
  fleetName: mastaba
  # Not by the counter: free places that are spread over many servers would pass for a reserve.
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 100
