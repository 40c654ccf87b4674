export * from '#shared/markets/outcomes';
