-- name: add
insert into relay.outbox (source, extras, topic, key, headers, value, summary) values ($1, $2, $3, $4, $5, $6, $7);
