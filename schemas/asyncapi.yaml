asyncapi: 3.0.0
info:
  title: Gridwire
  version: 0.1.0
  description: Records are CloudEvents in binary mode. Official data is nflverse's, under CC BY 4.0.
defaultContentType: application/json
channels:
  games:
    address: gridwire.games.v1
    description: The whole stable game. The key is the game id.
    messages:
      game:
        $ref: '#/components/messages/game'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  live:
    address: gridwire.live.v1
    description: The whole live game, and a closing event at the swap. The key is the game id.
    messages:
      game:
        $ref: '#/components/messages/game'
      live.closed:
        $ref: '#/components/messages/live.closed'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 172800000
  corrections:
    address: gridwire.corrections.v1
    description: What each correction changed. The key is the game id.
    messages:
      correction:
        $ref: '#/components/messages/correction'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 31536000000
  injuries:
    address: gridwire.injuries.v1
    description: The whole injury report, and what changed. The key is the season, week and team.
    messages:
      injury_report:
        $ref: '#/components/messages/injury_report'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  verdicts:
    address: gridwire.verdicts.v1
    description: A game's public state and the revision it is about, on change. The key is the game id.
    messages:
      verdict:
        $ref: '#/components/messages/verdict'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  moments:
    address: gridwire.moments.v1
    description: Single things that official data shows to have happened, and their retractions. The key is the game id.
    messages:
      moment:
        $ref: '#/components/messages/moment'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 604800000
  moments.live:
    address: gridwire.moments.live.v1
    description: Single things that happen in live games, and their retractions. The key is the game id.
    messages:
      moment:
        $ref: '#/components/messages/moment'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 604800000
  health:
    address: gridwire.health.v1
    description: Lane states and alarms, and the controller's heartbeat. The key is the lane, or `controller`.
    messages:
      health.lane:
        $ref: '#/components/messages/health.lane'
      health.heartbeat:
        $ref: '#/components/messages/health.heartbeat'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  receipts:
    address: gridwire.receipts.v1
    description: What the publisher committed of each run. The key is the lane.
    messages:
      receipt:
        $ref: '#/components/messages/receipt'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 2592000000
  tables:
    address: gridwire.tables.v1
    description: The receipts and states of the lanes that fill rosters, snaps and the other tables. The key is the lane.
    messages:
      lane_receipt:
        $ref: '#/components/messages/lane_receipt'
      lane_report:
        $ref: '#/components/messages/lane_report'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 2592000000
  attestations:
    address: gridwire.attestations.v1
    description: 'Evidence about games: publications, holds, handovers and reviews. The key is the game id.'
    messages:
      attestation:
        $ref: '#/components/messages/attestation'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 2592000000
  nba.games:
    address: gridwire.nba.games.v1
    description: The whole stable game. The key is the game id.
    messages:
      nba.game:
        $ref: '#/components/messages/nba.game'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  nba.live:
    address: gridwire.nba.live.v1
    description: The whole live game, and a closing event at the swap. The key is the game id.
    messages:
      nba.game:
        $ref: '#/components/messages/nba.game'
      live.closed:
        $ref: '#/components/messages/live.closed'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 172800000
  nba.corrections:
    address: gridwire.nba.corrections.v1
    description: What each correction changed. The key is the game id.
    messages:
      league.correction:
        $ref: '#/components/messages/league.correction'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 31536000000
  nba.receipts:
    address: gridwire.nba.receipts.v1
    description: What the publisher committed of each run. The key is the lane.
    messages:
      league.receipt:
        $ref: '#/components/messages/league.receipt'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 2592000000
  nba.verdicts:
    address: gridwire.nba.verdicts.v1
    description: A game's public state and the revision it is about, on change. The key is the game id.
    messages:
      verdict:
        $ref: '#/components/messages/verdict'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  nba.moments:
    address: gridwire.nba.moments.v1
    description: Single things that official data shows to have happened, and their retractions. The key is the game id.
    messages:
      moment:
        $ref: '#/components/messages/moment'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 604800000
  nba.moments.live:
    address: gridwire.nba.moments.live.v1
    description: Single things that happen in live games, and their retractions. The key is the game id.
    messages:
      moment:
        $ref: '#/components/messages/moment'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 604800000
  nba.health:
    address: gridwire.nba.health.v1
    description: Lane states and alarms, and the controller's heartbeat. The key is the lane, or `controller`.
    messages:
      health.lane:
        $ref: '#/components/messages/health.lane'
      health.heartbeat:
        $ref: '#/components/messages/health.heartbeat'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  nba.attestations:
    address: gridwire.nba.attestations.v1
    description: 'Evidence about games: publications, holds, handovers and reviews. The key is the game id.'
    messages:
      attestation:
        $ref: '#/components/messages/attestation'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 2592000000
  mlb.games:
    address: gridwire.mlb.games.v1
    description: The whole stable game. The key is the game id.
    messages:
      mlb.game:
        $ref: '#/components/messages/mlb.game'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  mlb.live:
    address: gridwire.mlb.live.v1
    description: The whole live game, and a closing event at the swap. The key is the game id.
    messages:
      mlb.game:
        $ref: '#/components/messages/mlb.game'
      live.closed:
        $ref: '#/components/messages/live.closed'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 172800000
  mlb.corrections:
    address: gridwire.mlb.corrections.v1
    description: What each correction changed. The key is the game id.
    messages:
      league.correction:
        $ref: '#/components/messages/league.correction'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 31536000000
  mlb.receipts:
    address: gridwire.mlb.receipts.v1
    description: What the publisher committed of each run. The key is the lane.
    messages:
      league.receipt:
        $ref: '#/components/messages/league.receipt'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 2592000000
  mlb.verdicts:
    address: gridwire.mlb.verdicts.v1
    description: A game's public state and the revision it is about, on change. The key is the game id.
    messages:
      verdict:
        $ref: '#/components/messages/verdict'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  mlb.moments:
    address: gridwire.mlb.moments.v1
    description: Single things that official data shows to have happened, and their retractions. The key is the game id.
    messages:
      moment:
        $ref: '#/components/messages/moment'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 604800000
  mlb.moments.live:
    address: gridwire.mlb.moments.live.v1
    description: Single things that happen in live games, and their retractions. The key is the game id.
    messages:
      moment:
        $ref: '#/components/messages/moment'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 604800000
  mlb.health:
    address: gridwire.mlb.health.v1
    description: Lane states and alarms, and the controller's heartbeat. The key is the lane, or `controller`.
    messages:
      health.lane:
        $ref: '#/components/messages/health.lane'
      health.heartbeat:
        $ref: '#/components/messages/health.heartbeat'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - compact
  mlb.attestations:
    address: gridwire.mlb.attestations.v1
    description: 'Evidence about games: publications, holds, handovers and reviews. The key is the game id.'
    messages:
      attestation:
        $ref: '#/components/messages/attestation'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 2592000000
  nba.injuries:
    address: gridwire.nba.injuries.v1
    description: The whole injury report, and what changed. The key is the team.
    messages:
      team_injuries:
        $ref: '#/components/messages/team_injuries'
    bindings:
      kafka:
        topicConfiguration:
          max.message.bytes: 1048576
          cleanup.policy:
          - delete
          retention.ms: 31536000000
operations:
  games:
    action: send
    channel:
      $ref: '#/channels/games'
  live:
    action: send
    channel:
      $ref: '#/channels/live'
  corrections:
    action: send
    channel:
      $ref: '#/channels/corrections'
  injuries:
    action: send
    channel:
      $ref: '#/channels/injuries'
  verdicts:
    action: send
    channel:
      $ref: '#/channels/verdicts'
  moments:
    action: send
    channel:
      $ref: '#/channels/moments'
  moments.live:
    action: send
    channel:
      $ref: '#/channels/moments.live'
  health:
    action: send
    channel:
      $ref: '#/channels/health'
  receipts:
    action: send
    channel:
      $ref: '#/channels/receipts'
  tables:
    action: send
    channel:
      $ref: '#/channels/tables'
  attestations:
    action: send
    channel:
      $ref: '#/channels/attestations'
  nba.games:
    action: send
    channel:
      $ref: '#/channels/nba.games'
  nba.live:
    action: send
    channel:
      $ref: '#/channels/nba.live'
  nba.corrections:
    action: send
    channel:
      $ref: '#/channels/nba.corrections'
  nba.receipts:
    action: send
    channel:
      $ref: '#/channels/nba.receipts'
  nba.verdicts:
    action: send
    channel:
      $ref: '#/channels/nba.verdicts'
  nba.moments:
    action: send
    channel:
      $ref: '#/channels/nba.moments'
  nba.moments.live:
    action: send
    channel:
      $ref: '#/channels/nba.moments.live'
  nba.health:
    action: send
    channel:
      $ref: '#/channels/nba.health'
  nba.attestations:
    action: send
    channel:
      $ref: '#/channels/nba.attestations'
  mlb.games:
    action: send
    channel:
      $ref: '#/channels/mlb.games'
  mlb.live:
    action: send
    channel:
      $ref: '#/channels/mlb.live'
  mlb.corrections:
    action: send
    channel:
      $ref: '#/channels/mlb.corrections'
  mlb.receipts:
    action: send
    channel:
      $ref: '#/channels/mlb.receipts'
  mlb.verdicts:
    action: send
    channel:
      $ref: '#/channels/mlb.verdicts'
  mlb.moments:
    action: send
    channel:
      $ref: '#/channels/mlb.moments'
  mlb.moments.live:
    action: send
    channel:
      $ref: '#/channels/mlb.moments.live'
  mlb.health:
    action: send
    channel:
      $ref: '#/channels/mlb.health'
  mlb.attestations:
    action: send
    channel:
      $ref: '#/channels/mlb.attestations'
  nba.injuries:
    action: send
    channel:
      $ref: '#/channels/nba.injuries'
components:
  messages:
    game:
      name: gridwire.game
      summary: The whole game.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.game
          ce_dataschema:
            const: urn:gridwire:schema:game:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/game.json
    live.closed:
      name: gridwire.live.closed
      summary: A game's live data is withdrawn. What replaces it is on the `games` topic, with a higher version.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.live.closed
          ce_dataschema:
            const: urn:gridwire:schema:live.closed:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/live.closed.json
    correction:
      name: gridwire.correction
      summary: The difference between one revision of an NFL game and the one before.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.correction
          ce_dataschema:
            const: urn:gridwire:schema:correction:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/correction.json
    injury_report:
      name: gridwire.injury_report
      summary: A team's whole report for a week, and what changed since its last one.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.injury_report
          ce_dataschema:
            const: urn:gridwire:schema:injury_report:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/injury_report.json
    verdict:
      name: gridwire.verdict
      summary: A game's public state. `available` holds for this revision alone, and while the heartbeat is valid.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.verdict
          ce_dataschema:
            const: urn:gridwire:schema:verdict:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/verdict.json
    moment:
      name: gridwire.moment
      summary: One thing that happened in a game. It is news, and never grounds for paying out.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.moment
          ce_dataschema:
            const: urn:gridwire:schema:moment:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/moment.json
    health.lane:
      name: gridwire.health.lane
      summary: A lane's state, sent when it changes.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.health.lane
          ce_dataschema:
            const: urn:gridwire:schema:health.lane:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/health.lane.json
    health.heartbeat:
      name: gridwire.health.heartbeat
      summary: The controller has swept. After `valid_until`, treat no game as `available`.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.health.heartbeat
          ce_dataschema:
            const: urn:gridwire:schema:health.heartbeat:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/health.heartbeat.json
    receipt:
      name: gridwire.receipt
      summary: What the publisher committed of a run.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.receipt
          ce_dataschema:
            const: urn:gridwire:schema:receipt:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/receipt.json
    lane_receipt:
      name: gridwire.lane_receipt
      summary: What the publisher committed of a run, of any lane.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.lane_receipt
          ce_dataschema:
            const: urn:gridwire:schema:lane_receipt:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/lane_receipt.json
    lane_report:
      name: gridwire.lane_report
      summary: The state of any lane, sent when it changes.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.lane_report
          ce_dataschema:
            const: urn:gridwire:schema:lane_report:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/lane_report.json
    attestation:
      name: gridwire.attestation
      summary: 'One piece of evidence: a publication, a hold or its end, a handover, or an operator''s review.'
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.attestation
          ce_dataschema:
            const: urn:gridwire:schema:attestation:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/attestation.json
    nba.game:
      name: gridwire.nba.game
      summary: The whole game.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.nba.game
          ce_dataschema:
            const: urn:gridwire:schema:nba.game:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/nba.game.json
    league.correction:
      name: gridwire.league.correction
      summary: The difference between one revision of a game and the one before.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.league.correction
          ce_dataschema:
            const: urn:gridwire:schema:league.correction:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/league.correction.json
    league.receipt:
      name: gridwire.league.receipt
      summary: What the publisher committed of a run, of any league.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.league.receipt
          ce_dataschema:
            const: urn:gridwire:schema:league.receipt:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/league.receipt.json
    mlb.game:
      name: gridwire.mlb.game
      summary: The whole game.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.mlb.game
          ce_dataschema:
            const: urn:gridwire:schema:mlb.game:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/mlb.game.json
    team_injuries:
      name: gridwire.team_injuries
      summary: A team's whole list, and what changed since its last one.
      headers:
        type: object
        required:
        - content-type
        - ce_specversion
        - ce_type
        - ce_dataschema
        - ce_id
        - ce_source
        - ce_subject
        - ce_time
        properties:
          content-type:
            const: application/json
          ce_specversion:
            const: '1.0'
          ce_type:
            const: gridwire.team_injuries
          ce_dataschema:
            const: urn:gridwire:schema:team_injuries:1
          ce_id:
            type: string
            description: The same when a record is sent again.
          ce_source:
            type: string
          ce_subject:
            type: string
            description: The record's key.
          ce_time:
            type: string
            format: date-time
          ce_releaseid:
            type: string
            description: The release that official data came from.
          ce_simulated:
            const: 'true'
      payload:
        $ref: ./json/team_injuries.json
