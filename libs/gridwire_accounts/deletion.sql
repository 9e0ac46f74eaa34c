-- name: new_code
with account as (select account_id, email from accounts.accounts where account_id = $1 for key share),
made as (
    insert into accounts.deletion_codes as last select account_id, $2, now(), 0, 1 from account
    on conflict (account_id) do update set code_hash = $2, made_at = now(), tries = 0,
        in_a_row = case when last.made_at between now() - $4::interval and now() then last.in_a_row + 1 else 1 end
    where last.in_a_row < $3 or last.made_at not between now() - $4::interval and now() + $4
    returning account_id
)
select email from account join made using (account_id);

-- name: unsent
-- It is not held against the owner, unless it has been guessed at.
update accounts.deletion_codes set code_hash = '', in_a_row = in_a_row - (tries = 0)::integer
where account_id = $1 and code_hash = $2;

-- name: take_try
update accounts.deletion_codes set tries = tries + 1
where account_id = $1 and code_hash <> '' and tries < $2 and made_at between now() - make_interval(mins => $3) and now()
returning code_hash, tries;

-- name: delete
with deleted as (delete from accounts.accounts where account_id = $1 returning account_id)
insert into accounts.deletions (account_id, deleted_by) select account_id, $2 from deleted returning true;
