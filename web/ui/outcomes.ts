export * from '#shared/outcomes';
