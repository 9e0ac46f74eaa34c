-- name: is_due
select to_regnamespace('accounts_before_restore') is not null;

-- name: reconcile
-- What is left of the backup's accounts is disabled already, by `accounts.distrust`.
delete from accounts.accounts
where account_id in (
        select account_id from accounts_before_restore.accounts
        union select account_id from accounts_before_restore.deletions)
    or email in (select email from accounts_before_restore.accounts);
delete from accounts.webhooks where webhook_id in (select webhook_id from accounts_before_restore.webhooks);
insert into accounts.accounts select * from accounts_before_restore.accounts;
insert into accounts.sign_ins select * from accounts_before_restore.sign_ins;
insert into accounts.usage select * from accounts_before_restore.usage;
insert into accounts.deletion_codes select * from accounts_before_restore.deletion_codes;
insert into accounts.webhooks select * from accounts_before_restore.webhooks;
insert into accounts.deliveries select * from accounts_before_restore.deliveries;
insert into accounts.deletions select * from accounts_before_restore.deletions on conflict do nothing;
-- An older backup may have brought back an account that this one knows to be deleted.
delete from accounts.accounts where account_id in (select account_id from accounts.deletions);
drop schema accounts_before_restore cascade;

-- name: in_doubt
select (select count(*) from accounts.accounts where disabled_by = 'restore'),
    (select count(*) from accounts.webhooks where switched_off = 'restored from a backup');

-- name: distrust
call accounts.distrust();
