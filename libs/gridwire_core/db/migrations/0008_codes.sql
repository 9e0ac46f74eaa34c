-- Why a unit was held or refused, as a code beside its sentence.
alter table ledger.run_units add column code text;
update ledger.run_units set code = split_part(reason, ':', 1) where outcome in ('held', 'refused');
